// Where the `refold` command is, and how to get one if there is none.

import { execFile } from "node:child_process";
import { mkdir, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { ExtensionContext, LogOutputChannel, workspace } from "vscode";
import which from "which";

const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";
const ENVIRONMENTS = [".venv", "venv", "env"];
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];

/** Throws if the setting names a command that is not there. */
export async function findServer(context: ExtensionContext): Promise<string | undefined> {
  // An untrusted workspace must not choose what runs. VS Code withholds its `refold.path` too.
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  const roots = folders.map((folder) => folder.uri.fsPath);
  const setting = workspace.getConfiguration("refold").get("path", "").trim();
  if (setting) {
    const path = setting.replace(/^~(?=[\\/])/, homedir()).replace("${workspaceFolder}", ".");
    const found = await first(/[\\/]/.test(path) ? [resolve(roots[0] ?? homedir(), path)] : [path]);
    if (!found) throw new Error(`the setting refold.path names no command: ${setting}`);
    return found;
  }
  const own = roots.flatMap((root) => ENVIRONMENTS.map((name) => join(root, name)));
  const within = (environment: string) => join(environment, SCRIPTS, "refold");
  return first([...own.map(within), "refold", within(privateEnvironment(context))]);
}

/** Puts the wheel that came with the extension into an environment of its own. */
export async function installServer(context: ExtensionContext, log: LogOutputChannel) {
  const cwd = context.globalStorageUri.fsPath;
  await mkdir(cwd, { recursive: true });

  async function python(command: string, ...args: string[]) {
    log.info([command, ...args].join(" "));
    const { stdout } = await promisify(execFile)(command, ["-I", ...args], { cwd });
    log.info(stdout);
  }

  const isRecent = (command: string) =>
    python(command, "-c", "import sys; sys.exit(sys.version_info < (3, 11))").then(
      () => true,
      () => false,
    );
  const base = await first(PYTHONS, isRecent);
  if (!base) throw new Error("it needs Python 3.11 or later on the PATH");
  const environment = privateEnvironment(context);
  const folder = context.asAbsolutePath("dist");
  const wheels = (await readdir(folder)).filter((name) => name.endsWith(".whl"));
  await python(base, "-m", "venv", "--clear", environment);
  const pip = ["-m", "pip", "install", "--disable-pip-version-check"];
  await python(join(environment, SCRIPTS, "python"), ...pip, join(folder, wheels[0]));
}

function privateEnvironment(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, `server-${context.extension.packageJSON.version}`);
}

async function first(commands: string[], suits = async (_path: string) => true) {
  for (const command of commands) {
    const path = await which(command, { nothrow: true });
    if (path && (await suits(path))) return path;
  }
  return undefined;
}
