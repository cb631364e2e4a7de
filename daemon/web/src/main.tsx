import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Problem, send } from "./api/client";
import { App } from "./App";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/diagram.css";

const client: QueryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, staleTime: 3000, refetchOnWindowFocus: false } },
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => {
      const hasSessionEnded =
        error instanceof Problem && error.status === 401 && queryKey[0] !== "/me";
      if (hasSessionEnded) location.reload();
    },
  }),
});

/** The code is in the fragment, which reaches no server or log, and it leaves the history at once. */
async function followLink(): Promise<Error | null> {
  const token = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!token) return null;
  history.replaceState(null, "", location.pathname);
  return send("POST", "/session", { token }).then(
    () => null,
    (error: Error) => error,
  );
}

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
void followLink().then((linkError) =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={client}>
      <App linkError={linkError} />
    </QueryClientProvider>,
  ),
);
