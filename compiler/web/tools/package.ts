/** Writes build/npm, the folder that npm packs. */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import ts from "typescript";
import manifest from "./manifest.json";
import { BUILD, defined, payloadOf, VERSION } from "./common";

const folder = `${BUILD}/npm`;
const payloads = { engine: payloadOf("engine").name, z3: payloadOf("z3").name };
const shared = {
  bundle: true,
  target: "es2022",
  define: defined({ ENGINE_PAYLOAD: payloads.engine, Z3_PAYLOAD: payloads.z3 }),
};

/** The API loads the app's payloads, so that the package holds only one Z3. */
const appPayloads: Plugin = {
  name: "payloads",
  setup(bundler) {
    bundler.onResolve({ filter: /^payload:/ }, ({ path }) => ({
      path: `./app/${path === "payload:z3" ? payloads.z3 : payloads.engine}`,
      external: true,
    }));
  },
};

/** The manual's section on the package, with its headings a level higher. */
function readme(): string {
  const sections = readFileSync("../../docs/installing.md", "utf8").split(/^(?=## )/m);
  const section = sections.find((text) => text.startsWith("## The npm package\n"));
  if (!section) throw new Error("docs/installing.md has no section on the npm package");
  return section.replace(/^##/gm, "#");
}

rmSync(folder, { recursive: true, force: true });
cpSync(`${BUILD}/web`, `${folder}/app`, { recursive: true });
cpSync(`${BUILD}/wasm/command.wasm`, `${folder}/command.wasm`);
cpSync(`${BUILD}/web/licences.txt`, `${folder}/LICENSE`);
writeFileSync(`${folder}/README.md`, readme());
writeFileSync(`${folder}/package.json`, JSON.stringify({ ...manifest, version: VERSION }, null, 2));

await build({
  ...shared,
  entryPoints: ["command/main.ts"],
  outfile: `${folder}/scorec.js`,
  platform: "node",
});
await build({
  ...shared,
  entryPoints: ["engine/index.ts"],
  outfile: `${folder}/index.mjs`,
  format: "esm",
  plugins: [appPayloads],
});

/** As one file, which then suits every way that TypeScript has of finding modules. */
const declarations = ["engine/types.ts", "engine/index.ts"].map((path) =>
  ts.transpileDeclaration(readFileSync(path, "utf8"), {}).outputText.replace(/.* from ".*\n/g, ""),
);
writeFileSync(`${folder}/index.d.mts`, declarations.join(""));
