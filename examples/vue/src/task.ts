export interface Task {
  id: number;
  title: string;
  done: boolean;
}

export interface TaskProps extends Pick<Task, "title"> {
  accent?: string;
}
