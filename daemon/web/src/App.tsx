import {
  Blocks,
  House,
  Layers,
  ListTree,
  ListChecks,
  LoaderCircle,
  LogOut,
  Network,
  Search as SearchIcon,
  Settings,
  SunMoon,
} from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { Problem, send, setCsrfToken } from "./api/client";
import { useGet, useIsAtLeast } from "./api/hooks";
import type { Me } from "./api/schemas";
import { counted } from "./format";
import logo from "./logo.svg";
import { Admin } from "./pages/admin/Admin";
import { Home } from "./pages/Home";
import { Objects } from "./pages/objects/Objects";
import { Resource } from "./pages/resource/Resource";
import { Review } from "./pages/Review";
import { Search } from "./pages/Search";
import { Dimensions, OneDimension } from "./pages/shaped/Dimensions";
import { NewView, Views } from "./pages/shaped/Views";
import { SignIn } from "./pages/SignIn";
import { useRefreshAfterJobs, useUnfinishedJobs } from "./parts/jobs";
import { Answer, Empty, IconButton, Loading } from "./ui/basics";

const JoinMap = lazy(() => import("./pages/JoinMap"));
const Builder = lazy(() => import("./pages/objects/Builder"));

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", (dataset.theme = isDark ? "light" : "dark"));
}

function Sidebar({ me }: { me: Me }) {
  const [location] = useLocation();
  const jobs = useUnfinishedJobs();
  useRefreshAfterJobs(jobs);
  const places = [
    { title: "Home", href: "/", Icon: House, covers: /^\/$/ },
    { title: "Catalog", href: "/search", Icon: SearchIcon, covers: /^\/(search|resources)/ },
    { title: "Join map", href: "/map", Icon: Network, covers: /^\/map/ },
    { title: "Data objects", href: "/objects", Icon: Blocks, covers: /^\/objects/ },
    { title: "Views", href: "/views", Icon: Layers, covers: /^\/views/ },
    { title: "Dimensions", href: "/dimensions", Icon: ListTree, covers: /^\/dimensions/ },
    ...(useIsAtLeast("analyst")
      ? [{ title: "Review", href: "/review", Icon: ListChecks, covers: /^\/review/ }]
      : []),
    { title: "Administration", href: "/admin", Icon: Settings, covers: /^\/admin/ },
  ];
  return (
    <nav className="sidebar" aria-label="Main">
      <span className="brand">
        <img src={logo} alt="" />
        Dovetail
      </span>
      {places.map(({ title, href, Icon, covers }) => (
        <Link key={href} href={href} aria-current={covers.test(location) ? "page" : undefined}>
          <Icon />
          {title}
        </Link>
      ))}
      <span className="grow" />
      {jobs.length > 0 && (
        <Link href="/admin/jobs">
          <LoaderCircle className="spin" />
          {counted(jobs.length, "job")} under way
        </Link>
      )}
      <div className="row">
        <span className="grow clip" title={me.kind}>
          {me.name}
        </span>
        <IconButton label="Switch between light and dark" onClick={switchTheme}>
          <SunMoon />
        </IconButton>
        <IconButton
          label="Sign out"
          onClick={() => void send("DELETE", "/session").then(() => window.location.assign("/"))}
        >
          <LogOut />
        </IconButton>
      </div>
    </nav>
  );
}

function Pages() {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/search" component={Search} />
      <Route path="/resources/:id/:tab?">
        {({ id, tab }) => <Resource key={id} id={id} tab={tab} />}
      </Route>
      <Route path="/map" component={JoinMap} />
      <Route path="/objects" component={Objects} />
      <Route path="/objects/:id/:tab?">
        {({ id, tab }) => <Builder key={id} id={id} tab={tab} />}
      </Route>
      <Route path="/views" component={Views} />
      <Route path="/views/new" component={NewView} />
      <Route path="/dimensions" component={Dimensions} />
      <Route path="/dimensions/:id">{({ id }) => <OneDimension key={id} id={id} />}</Route>
      <Route path="/review" component={Review} />
      <Route path="/admin/:tab?">{({ tab }) => <Admin tab={tab} />}</Route>
      <Route>
        <Empty title="There is no such page">
          <Link href="/">Go home</Link>
        </Empty>
      </Route>
    </Switch>
  );
}

export function App({ linkError }: { linkError: Error | null }) {
  const query = useGet<Me>("/me");
  if (query.error instanceof Problem && query.error.status === 401)
    return <SignIn linkError={linkError} />;
  setCsrfToken(query.data?.csrf_token ?? "");
  return (
    <Answer query={query}>
      {(me) => (
        <div className="shell">
          <a className="skip" href="#main">
            Skip to the content
          </a>
          <Sidebar me={me} />
          <main id="main" tabIndex={-1}>
            <Suspense fallback={<Loading />}>
              <Pages />
            </Suspense>
          </main>
        </div>
      )}
    </Answer>
  );
}
