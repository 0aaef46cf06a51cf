import { useSearchParams } from "wouter";

/** A choice that is kept in the URL's query, so that a link to the view shows the same thing. */
export function useUrlState<Value extends string = string>(name: string, fallback: NoInfer<Value>) {
  const [parameters, setParameters] = useSearchParams();
  const choose = (value: Value) => {
    const next = new URLSearchParams(window.location.search);
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParameters(next, { replace: true });
  };
  return [(parameters.get(name) ?? fallback) as Value, choose] as const;
}
