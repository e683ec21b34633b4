/** The bundler gives the content of such a file. */
declare module "*.txt" {
  const text: string;
  export default text;
}
