import { existsSync } from "node:fs";
import { homedir } from "node:os";

export const activate = () => ({
  environments: {
    getActiveEnvironmentPath: () => ({ path: `${homedir()}/python` }),
    resolveEnvironment: async ({ path }) =>
      existsSync(path) ? { executable: { uri: { fsPath: path } } } : undefined,
  },
});
