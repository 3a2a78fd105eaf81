package cldb.engine.bytecode;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a contextual {@link Operation} that has no effect, raises no fault, and gives the same
 * result for the same arguments throughout a launch. Compiled code asks it only once.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface PerLaunch {}
