<template>
  <section class="card">
    <h1><slot name="title" /></h1>
    <slot />
  </section>
</template>

<style scoped lang="scss">
@use "../theme";

.card {
  padding: theme.$gap;
  border: 1px solid theme.$muted;
}
</style>
