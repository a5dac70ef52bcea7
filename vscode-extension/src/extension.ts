// Starts the server, keeps it told of the settings, and provides the commands.

import { readFile } from "node:fs/promises";
import { commands, ExtensionContext, ProgressLocation, Uri, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  WorkDoneProgressCancelNotification,
} from "vscode-languageclient/node";
import { createClient, LANGUAGES, settings } from "./client";
import { explain } from "./panel";
import { findServer, installServer } from "./server";
import { Status } from "./status";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext) {
  const log = window.createOutputChannel("Refold", { log: true });
  const status = new Status([...LANGUAGES, "python"]);
  let started = Promise.resolve();
  let isInstalling = false;

  /** One after another, so that there are never two servers. */
  function restart() {
    started = started.then(start).catch((error) => complain("start", error));
    return started;
  }

  async function start() {
    await deactivate();
    status.show("stopped");
    const command = await findServer(context);
    if (command) {
      log.info(`Starting ${command}`);
      client = createClient(command, log, status);
      await client.start();
    } else {
      status.show("missing");
      const message = "Refold needs its server. Install it into a private Python environment?";
      void window.showInformationMessage(message, "Install").then((yes) => yes && install());
    }
  }

  async function install() {
    const progress = { location: ProgressLocation.Notification, title: "Installing Refold" };
    if (isInstalling) return;
    isInstalling = true;
    try {
      await window.withProgress(progress, () => installServer(context, log));
      await restart();
    } catch (error) {
      complain("install", error);
    } finally {
      isInstalling = false;
    }
  }

  function complain(verb: string, error: unknown) {
    const reason = error instanceof Error ? error.message : String(error);
    log.error(reason);
    const message = `Refold could not ${verb} its server: ${reason.split("\n")[0]}`;
    void window.showErrorMessage(message, "Show the Log").then((yes) => yes && log.show());
  }

  function cancel() {
    for (const token of status.jobs.keys()) {
      void client?.sendNotification(WorkDoneProgressCancelNotification.type, { token });
    }
  }

  async function menu() {
    const openSettings = () => commands.executeCommand("workbench.action.openSettings", "refold");
    const choices = [
      ...(status.jobs.size ? [{ label: "Stop Learning", run: cancel }] : []),
      ...(status.state === "missing" ? [{ label: "Install the Server", run: install }] : []),
      { label: "Restart the Server", run: restart },
      { label: "Show the Log", run: () => log.show() },
      { label: "Open the Settings", run: openSettings },
    ];
    await (await window.showQuickPick(choices, { title: "Refold" }))?.run();
  }

  /** A lens or a link gives a place. A menu gives a document, and the palette nothing. */
  async function explainAt(
    target = window.activeTextEditor?.document.uri as Uri | string | undefined,
    ...place: unknown[]
  ) {
    await started;
    if (!client?.isRunning()) return restart();
    if (target) await explain(target.toString(), ...place.filter((n) => typeof n === "number"));
  }

  async function openSample(name: string, language: string) {
    const content = await readFile(context.asAbsolutePath(`walkthrough/${name}`), "utf8");
    await window.showTextDocument(await workspace.openTextDocument({ content, language }));
  }

  const handlers = {
    restart,
    install,
    menu,
    openSample,
    explain: explainAt,
    showLog: () => log.show(),
  };
  context.subscriptions.push(
    log,
    status,
    ...Object.entries(handlers).map(([name, run]) =>
      commands.registerCommand(`refold.${name}`, run),
    ),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("refold.path")) return restart();
      await started;
      if (change.affectsConfiguration("refold") && client?.isRunning()) {
        const { type } = DidChangeConfigurationNotification;
        await client.sendNotification(type, { settings: { refold: settings() } });
      }
    }),
  );
  await restart();
}

export async function deactivate() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}
