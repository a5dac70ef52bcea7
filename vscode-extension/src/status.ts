// The item in the status bar, which shows what is being learned in the background.

import { Disposable, StatusBarAlignment, window } from "vscode";
import { ProgressToken } from "vscode-languageclient/node";

const STATES = {
  ready: ["$(check) Refold", "Refold is up to date"],
  missing: ["$(warning) Refold", "Refold's server is not installed"],
  stopped: ["$(error) Refold", "Refold's server is not running"],
};

export class Status implements Disposable {
  readonly jobs = new Map<ProgressToken, string>();
  state: keyof typeof STATES = "stopped";
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  private readonly watcher = window.onDidChangeActiveTextEditor(() => this.update());

  constructor(private readonly languages: string[]) {
    this.item.name = "Refold";
    this.item.command = "refold.menu";
  }

  show(state: keyof typeof STATES) {
    this.state = state;
    this.jobs.clear();
    this.update();
  }

  begin(token: ProgressToken, title: string) {
    this.jobs.set(token, title);
    this.update();
  }

  end(token: ProgressToken) {
    this.jobs.delete(token);
    this.update();
  }

  dispose() {
    this.watcher.dispose();
    this.item.dispose();
  }

  private update() {
    const [first, ...others] = this.jobs.values();
    const more = others.length ? `, and ${others.length} more` : "";
    [this.item.text, this.item.tooltip] = first
      ? [`$(sync~spin) ${first.replaceAll("$(", "\\$(")}${more}`, [first, ...others].join("\n")]
      : STATES[this.state];
    const language = window.activeTextEditor?.document.languageId ?? "";
    if (first || this.languages.includes(language)) this.item.show();
    else this.item.hide();
  }
}
