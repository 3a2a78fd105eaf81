package cldb.lsp;

import cldb.lsp.project.Documents;
import cldb.lsp.project.Project;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The notifications about folders, files and settings. */
final class WorkspaceRequests implements WorkspaceService {
  private final Project project;
  private final Worker worker;
  private final Publisher publisher;

  WorkspaceRequests(Project project, Worker worker, Publisher publisher) {
    this.project = project;
    this.worker = worker;
    this.publisher = publisher;
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {
    configure(params.getSettings());
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    boolean areSameFiles =
        params.getChanges().stream().allMatch(event -> event.getType() == FileChangeType.Changed);
    change(areSameFiles ? project::chooseBuildsAnew : project::filesChanged);
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    WorkspaceFoldersChangeEvent event = params.getEvent();
    change(() -> project.changeRoots(pathsOf(event.getAdded()), pathsOf(event.getRemoved())));
  }

  void open(List<WorkspaceFolder> folders) {
    change(() -> project.changeRoots(pathsOf(folders), List.of()));
  }

  /** Takes the settings on their own or under {@code cldb}, as editors differ in that. */
  void configure(@Nullable Object given) {
    if (!(given instanceof JsonObject all)) {
      return;
    }
    JsonObject settings = all.get("cldb") instanceof JsonObject own ? own : all;
    if (settings.get("buildOptions") instanceof JsonPrimitive options) {
      change(() -> project.setDefaultOptions(options.getAsString(), byFolder(settings)));
    }
  }

  private static Map<Path, String> byFolder(JsonObject settings) {
    Map<Path, String> found = new HashMap<>();
    if (settings.get("folderBuildOptions") instanceof JsonObject folders) {
      folders
          .asMap()
          .forEach(
              (uri, value) -> {
                if (value instanceof JsonPrimitive options) {
                  found.put(Documents.pathOf(uri), options.getAsString());
                }
              });
    }
    return found;
  }

  private void change(Runnable change) {
    worker.run(
        "following the workspace",
        () -> {
          change.run();
          publisher.checkAll();
        });
  }

  private static List<Path> pathsOf(List<WorkspaceFolder> folders) {
    return folders.stream().map(folder -> Documents.pathOf(folder.getUri())).toList();
  }
}
