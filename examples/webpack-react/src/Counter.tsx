import { useState } from "react";

export function Counter({ step }: { step: number }) {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + step)}>Clicks: {count}</button>;
}
