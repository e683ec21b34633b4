<script setup lang="ts">
import type { TaskProps } from "../task";

const { title, accent = "rgb(0, 128, 0)" } = defineProps<TaskProps>();
const done = defineModel<boolean>();
const color = accent;
</script>

<template>
  <li :class="{ done }">
    <label><input v-model="done" type="checkbox" />{{ title }}</label>
  </li>
</template>

<style scoped lang="scss">
@use "../theme";

li {
  color: v-bind(color);

  &.done {
    color: theme.$muted;
  }
}
</style>
