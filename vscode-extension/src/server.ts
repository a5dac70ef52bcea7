// Where the `refold` command is, and how to get one if there is none.

import { execFile, ExecFileException } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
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
  const [installed] = await installedEnvironments(context);
  return first([...own.map(within), "refold", within(installed)]);
}

/**
 * Puts the wheel that came with the extension into a new environment. That takes the place of the
 * one in use only once its server has run. An environment cannot be moved, so a file names it.
 */
export async function installServer(context: ExtensionContext, log: LogOutputChannel) {
  const cwd = context.globalStorageUri.fsPath;
  await mkdir(cwd, { recursive: true });

  async function run(command: string, ...args: string[]) {
    log.info([command, ...args].join(" "));
    const running = promisify(execFile)(command, args, { cwd });
    running.child.stdin?.end();
    try {
      log.info((await running).stdout);
    } catch (error) {
      const { message, stdout = "", stderr = "" } = error as ExecFileException;
      log.info(stdout + stderr);
      throw new Error(reasonIn(stderr.trim() || stdout.trim() || message));
    }
  }

  const isRecent = (command: string) =>
    run(command, "-I", "-c", "import sys; sys.exit(sys.version_info < (3, 11))").then(
      () => true,
      () => false,
    );
  const base = await first(PYTHONS, isRecent);
  if (!base) throw new Error("it needs Python 3.11 or later on the PATH");
  const folder = context.asAbsolutePath("dist");
  const wheels = (await readdir(folder)).filter((name) => name.endsWith(".whl"));
  const environment = await mkdtemp(`${stem(context)}-`);
  try {
    await run(base, "-I", "-m", "venv", environment);
    const pip = ["-I", "-m", "pip", "install", "--disable-pip-version-check"];
    await run(join(environment, SCRIPTS, "python"), ...pip, join(folder, wheels[0]));
    await run(join(environment, SCRIPTS, "refold"), "serve"); // which ends, as its input is empty
    await adopt(environment, context);
  } catch (error) {
    await remove(environment);
    throw error;
  }
}

/** pip marks its reasons, and a traceback ends with its own. */
function reasonIn(output: string): string {
  const lines = output.split(/\s*\n\s*/);
  const marked = lines.filter((line) => /^error:/i.test(line));
  if (marked.length) return marked.map((line) => line.replace(/^error:\s*/i, "")).join("; ");
  return output.includes("Traceback") ? lines[lines.length - 1] : lines.join(" ");
}

/** The environment that it replaces stays until the next time, as another window may be using it. */
async function adopt(environment: string, context: ExtensionContext) {
  const [replaced, ...older] = await installedEnvironments(context);
  const draft = join(environment, "list.txt");
  await writeFile(draft, [environment, replaced].map((path) => basename(path)).join("\n"));
  await rename(draft, `${stem(context)}.txt`);
  await Promise.all(older.map(remove));
}

/** The one in use comes first. */
async function installedEnvironments(context: ExtensionContext): Promise<string[]> {
  const list = await readFile(`${stem(context)}.txt`, "utf8").catch(() => "");
  const names = list.match(/^server-[\w.-]+$/gm);
  return names?.map((name) => join(context.globalStorageUri.fsPath, name)) ?? [stem(context)];
}

function stem(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, `server-${context.extension.packageJSON.version}`);
}

/** One that cannot be removed only takes up space. */
async function remove(environment: string) {
  await rm(environment, { recursive: true, force: true }).catch(() => {});
}

async function first(commands: string[], suits = async (_path: string) => true) {
  for (const command of commands) {
    const path = await which(command, { nothrow: true });
    if (path && (await suits(path))) return path;
  }
  return undefined;
}
