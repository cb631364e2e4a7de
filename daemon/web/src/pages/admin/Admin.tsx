import type { ComponentType } from "react";
import { Redirect } from "wouter";
import { useIsAtLeast } from "../../api/hooks";
import { PageHead, Tabs } from "../../ui/basics";
import { Audit, Requests, Roles, Tokens, Users } from "./access";
import { Jobs, Schedules } from "./jobs";
import { Folders, Sources } from "./sources";
import { Domains, Tags } from "./tags";

export function Admin({ tab }: { tab?: string }) {
  const isAdministrator = useIsAtLeast("administrator");
  const isSteward = useIsAtLeast("steward");
  const isAnalyst = useIsAtLeast("analyst");
  const all: [title: string, View: ComponentType, isOffered: boolean][] = [
    ["Sources", Sources, isAdministrator],
    ["Schedules", Schedules, isAnalyst],
    ["Jobs", Jobs, true],
    ["Tags", Tags, true],
    ["Domains", Domains, isSteward],
    ["Folders", Folders, isAdministrator],
    ["Users", Users, isAdministrator],
    ["Roles", Roles, isAdministrator],
    ["Tokens", Tokens, true],
    ["Requests", Requests, true],
    ["Audit", Audit, isAdministrator],
  ];
  const offered = all.filter(([, , isOffered]) => isOffered);
  const View = offered.find(([title]) => title.toLowerCase() === tab)?.[1];
  if (!View) return <Redirect to={isAdministrator ? "/admin/sources" : "/admin/jobs"} replace />;
  return (
    <div className="page fills">
      <PageHead title="Administration" />
      <Tabs links={offered.map(([title]) => [title, `/admin/${title.toLowerCase()}`])} />
      <View />
    </div>
  );
}
