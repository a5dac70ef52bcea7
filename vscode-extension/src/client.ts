// The language client. For Python it adds only Refold's findings, and leaves the rest to others.

import { ColorThemeKind, LogOutputChannel, MarkdownString, window, workspace } from "vscode";
import {
  CodeActionRequest,
  CodeLensRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  LanguageClient,
  Middleware,
  State,
} from "vscode-languageclient/node";
import { Status } from "./status";

export const LANGUAGES = ["rps", "rules", "pddl"];

const PICTURE = /(?<=\]\(data:image\/svg\+xml;base64,)[\w+/=]+/g;

export function createClient(command: string, log: LogOutputChannel, status: Status) {
  const middleware: Middleware = {
    async provideHover(document, position, token, next) {
      const hover = await next(document, position, token);
      for (const part of hover?.contents ?? []) {
        if (part instanceof MarkdownString) part.value = part.value.replace(PICTURE, inked);
      }
      return hover;
    },
    handleWorkDoneProgress(token, progress, next) {
      if (progress.kind === "begin") status.begin(token, progress.title);
      if (progress.kind === "end") {
        status.end(token);
        next(token, progress);
      }
    },
  };
  const client = new LanguageClient(
    "refold",
    "Refold",
    { command, args: ["serve"] },
    {
      documentSelector: selector(LANGUAGES),
      initializationOptions: settings,
      markdown: { isTrusted: { enabledCommands: ["refold.explain"] } },
      outputChannel: log,
      middleware,
    },
  );
  client.registerFeature({
    fillClientCapabilities: (capabilities) => {
      capabilities.experimental = { refoldPictures: true };
    },
    initialize: () => {},
    getState: () => ({ kind: "static" }),
    clear: () => {},
  });
  // The client restarts a server that has crashed, and forgets its registrations when it does.
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) void client.start().then(() => servePython(client));
    status.show(newState === State.Stopped ? "stopped" : "ready");
  });
  return client;
}

/** Those that are the server's business. */
export function settings() {
  const all = workspace.getConfiguration("refold");
  const names = ["timeout", "memory", "chunks", "recursive", "suggest"];
  const evaluate = workspace.isTrusted && all.get("evaluate", true);
  return { ...Object.fromEntries(names.map((name) => [name, all.get(name)])), evaluate };
}

function selector(languages: string[]) {
  const schemes = ["file", "untitled"];
  return languages.flatMap((language) => schemes.map((scheme) => ({ language, scheme })));
}

/** With everything registered, Refold would count as a formatter and a highlighter of Python. */
function servePython(client: LanguageClient) {
  const provider = client.initializeResult?.capabilities.codeActionProvider;
  const registerOptions = {
    documentSelector: selector(["python"]),
    syncKind: 1 as const,
    ...(typeof provider === "object" ? provider : {}),
  };
  const registration = { id: "python", registerOptions };
  client.getFeature(DidChangeTextDocumentNotification.method).register(registration);
  client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
  client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
  client.getFeature(HoverRequest.method).register(registration);
  client.getFeature(CodeActionRequest.method).register(registration);
  client.getFeature(CodeLensRequest.method).register(registration);
}

/** An image inherits no colour from around it, so its ink is set to suit the theme. */
function inked(base64: string): string {
  const { kind } = window.activeColorTheme;
  const isDark = kind === ColorThemeKind.Dark || kind === ColorThemeKind.HighContrast;
  const svg = Buffer.from(base64, "base64").toString();
  const ink = isDark ? "#dcdcdc" : "#242424";
  return Buffer.from(svg.replace(/ color="[^"]*"/, ` color="${ink}"`)).toString("base64");
}
