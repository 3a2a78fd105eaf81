package cldb.cli;

import java.util.concurrent.Callable;

/** A subcommand. Calling it does its work, and gives the exit code. */
interface Subcommand extends Callable<Integer> {
  /** Says what it takes. The values that the user gave arrive before it is called. */
  void declare(Syntax syntax);
}
