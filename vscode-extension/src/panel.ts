// The side panel, for explanations with pictures that are too large for a hover.

import { commands, ViewColumn, WebviewPanel, window } from "vscode";

let panel: WebviewPanel | undefined;

/** Of the findings at a line and a column, or of a whole document. */
export async function explain(uri: string, ...place: number[]) {
  const html = await commands.executeCommand<string | null>("refold.page", uri, ...place);
  if (!html) return;
  await commands.executeCommand("editor.action.hideHover");
  const where = { viewColumn: ViewColumn.Beside, preserveFocus: true };
  if (!panel) {
    panel = window.createWebviewPanel("refold", "Refold", where, { localResourceRoots: [] });
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.webview.html = html;
  panel.reveal(panel.viewColumn, true);
}
