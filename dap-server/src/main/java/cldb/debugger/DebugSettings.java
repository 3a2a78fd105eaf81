package cldb.debugger;

import cldb.engine.Settings;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.capture.Captures;
import cldb.platform.recording.Recorder;
import cldb.platform.report.Reporter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to run a target.
 *
 * @param stopOnEntry stop at the first statement of the first launch
 * @param workItem the only work-item that breakpoints stop on, or null for any
 * @param device the real device for launches that cannot stop, or null for none
 * @param noDebug never stop, and run everything on a real device
 * @param traceFile where a host's API calls are written, or null
 * @param captures saves the launches that it chooses before they run, or null
 * @param reporter also hears every fault and problem, stopped at or not, or null
 * @param record where a host's run is saved, or null
 * @param profile which device the engine plays
 */
public record DebugSettings(
    boolean stopOnEntry,
    @Nullable WorkItemId workItem,
    @Nullable String device,
    boolean noDebug,
    Settings.Tier tier,
    @Nullable Path traceFile,
    @Nullable Captures captures,
    @Nullable Reporter reporter,
    Recorder.@Nullable Request record,
    ProfileChoice profile) {}
