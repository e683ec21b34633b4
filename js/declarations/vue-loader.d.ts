// @ts-ignore It is the project's own package.
export * from "vue-loader";
