<script setup lang="ts">
import { ref } from "vue";

defineProps<{ step?: number }>();
const count = ref(0);
</script>

<template>
  <button @click="count += step ?? 1">Clicks: {{ count }}</button>
</template>
