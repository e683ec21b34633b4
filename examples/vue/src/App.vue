<script setup lang="ts">
import { computed, ref } from "vue";
import Card from "./components/Card.vue";
import TaskItem from "./components/TaskItem.vue";
import type { Task } from "./task";

const tasks = ref<Task[]>([
  { id: 1, title: "Parse", done: true },
  { id: 2, title: "Print", done: false },
]);
const draft = ref("");
const open = computed(() => tasks.value.filter((task) => !task.done).length);
let nextId = 3;

function add() {
  tasks.value.unshift({ id: nextId++, title: draft.value, done: false });
  draft.value = "";
}
</script>

<template>
  <Card>
    <template #title>{{ open }} to do</template>
    <form @submit.prevent="add">
      <input v-model.trim="draft" aria-label="New task" />
      <button :disabled="!draft">Add</button>
    </form>
    <ul>
      <TaskItem v-for="task in tasks" :key="task.id" v-model="task.done" :title="task.title" />
    </ul>
  </Card>
</template>

<style scoped>
ul {
  padding: 0;
  list-style: none;
}
</style>
