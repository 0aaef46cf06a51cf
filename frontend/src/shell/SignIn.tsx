import { useEffect, type ReactNode } from "react";
import { api, queries } from "../api/client";
import { Input } from "../parts/Fields";
import { Heading } from "../parts/Page";
import { Fault, Loaded } from "../parts/States";

/** The token of a sign-in link, which is then kept out of the address bar and the history. */
function takeLinkedToken(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  return token;
}

const linkedToken = takeLinkedToken();

function SignIn() {
  const { mutate, error, isPending } = api.useMutation("post", "/api/session", {
    onSuccess: () => queries.resetQueries(),
  });
  useEffect(() => {
    if (linkedToken) mutate({ body: { token: linkedToken } });
  }, [mutate]);
  return (
    <form
      className="card stack sign-in"
      onSubmit={(event) => {
        event.preventDefault();
        mutate({ body: { token: String(new FormData(event.currentTarget).get("token")).trim() } });
      }}
    >
      <Heading title="Sign in" lede="This Leniarium asks for its token, once in each browser." />
      <Input
        label="Token"
        name="token"
        type="password"
        autoComplete="current-password"
        required
        help="The server printed it when it started, unless you chose one with LENIARIUM_TOKEN."
      />
      <Fault error={error} />
      <button className="primary" disabled={isPending}>
        Sign in
      </button>
    </form>
  );
}

export function SignedIn({ children }: { children: ReactNode }) {
  const visit = api.useQuery("get", "/api/session");
  return (
    <Loaded query={visit}>
      {({ token_required, signed_in }) => (token_required && !signed_in ? <SignIn /> : children)}
    </Loaded>
  );
}
