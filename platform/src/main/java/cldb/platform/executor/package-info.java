/** What the API objects need of a real device, in OpenCL's own numbers. It uses nothing else. */
@NullMarked
package cldb.platform.executor;

import org.jspecify.annotations.NullMarked;
