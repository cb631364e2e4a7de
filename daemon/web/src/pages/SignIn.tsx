import { useState } from "react";
import { send } from "../api/client";
import logo from "../logo.svg";
import { Button, Failure } from "../ui/basics";
import { type Field, Form, type Values } from "../ui/dialogs";

const byPassword: Field[] = [
  { name: "user", label: "User", required: true },
  { name: "password", label: "Password", kind: "password", required: true },
];
const byToken: Field[] = [
  {
    name: "token",
    label: "Token",
    kind: "password",
    required: true,
    hint: "The administrator's is in admin.token, in the state folder.",
  },
];

export function SignIn({ linkError }: { linkError: Error | null }) {
  const [hasToken, setHasToken] = useState(false);
  // A new page holds nothing of an earlier user's.
  const signIn = (values: Values) => send("POST", "/session", values).then(() => location.reload());
  return (
    <main className="sign-in">
      <div className="card stack">
        <h1 className="brand">
          <img src={logo} alt="" />
          Sign in to Dovetail
        </h1>
        <Failure error={linkError} />
        <Form fields={hasToken ? byToken : byPassword} submit="Sign in" action={signIn} />
        <Button look="quiet" onClick={() => setHasToken(!hasToken)}>
          Use a {hasToken ? "password" : "token"} instead
        </Button>
      </div>
    </main>
  );
}
