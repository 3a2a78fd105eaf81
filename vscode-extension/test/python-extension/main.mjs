import { homedir } from "node:os";

export const activate = () => ({
  environments: {
    getActiveEnvironmentPath: () => ({ path: `${homedir()}/python` }),
    resolveEnvironment: async ({ path }) => ({ executable: { uri: { fsPath: path } } }),
  },
});
