package cldb.platform.hazards;

import cldb.engine.memory.ByteRanges;
import cldb.platform.log.Origin;
import cldb.platform.spec.Words;
import cldb.platform.stack.HostStack;
import cldb.platform.wire.HostMemory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The host memory that commands may use after their calls have returned. A loan lasts until the
 * host knows that its command has ended, and the host must not change the bytes before that.
 */
final class Loans {
  private static final int MOST = 256;
  private static final long MOST_COPIED_BYTES = 128 << 20;

  /** How much of a loan is copied by default, and when the check is named. */
  private static final int SPOT_BYTES = 128 << 10;

  private static final int FULL_BYTES = 32 << 20;

  /** By default, one place in the host has its first loans copied, and then one in so many. */
  private static final int SPOT_TURNS = 32;

  private static final int MOST_PLACES = 4096;

  private static final class Loan {
    final HostMemory host;
    final ByteRanges addresses;
    final HostBytes copy;
    ReportedCommand actor;
    ByteRanges used = ByteRanges.NONE;
    @Nullable Stamp stamp;
    boolean isResult;

    Loan(ReportedCommand actor, HostMemory host, ByteRanges addresses, HostBytes copy) {
      this.actor = actor;
      this.host = host;
      this.addresses = addresses;
      this.copy = copy;
    }

    boolean meets(HostMemory process, ByteRanges others) {
      return host.equals(process) && !addresses.within(others).isEmpty();
    }

    boolean isCoveredBy(Clock clock) {
      return stamp != null && clock.covers(stamp);
    }
  }

  private final ArrayDeque<Loan> open = new ArrayDeque<>();
  private final Map<HostStack, Long> turns = new HashMap<>();
  private final AtomicReference<Clock> calledBack = new AtomicReference<>(Clock.START);
  private long copiedBytes;

  /** A command is being enqueued that may read these addresses. */
  void lend(Origin origin, HostMemory host, ByteRanges addresses, Depth depth) {
    add(new ReportedCommand(origin, null, 0), host, addresses, depth);
  }

  /** A command starts, and uses these of the addresses that it was lent. */
  void use(ReportedCommand actor, Stamp stamp, ByteRanges used) {
    for (Loan loan : open) {
      if (loan.actor.origin().number() == actor.origin().number()) {
        loan.actor = actor;
        loan.stamp = stamp;
        loan.used = loan.used.plus(used.within(loan.addresses));
      }
    }
  }

  /**
   * A command has written these addresses, which a device might do until the host has waited.
   *
   * @param isResult whether the host has asked for them, and so must wait before it ends
   */
  void deliver(
      ReportedCommand actor,
      Stamp stamp,
      HostMemory host,
      ByteRanges written,
      boolean isResult,
      Depth depth) {
    Loan loan = add(actor, host, written, depth);
    loan.stamp = stamp;
    loan.used = written;
    loan.isResult = isResult;
  }

  /** A command is about to change these addresses, so this is the last look at them. */
  void beforeChange(HostMemory host, ByteRanges addresses, Consumer<Race> races) {
    for (Loan loan : take(loan -> loan.meets(host, addresses))) {
      inspect(loan, null, races);
    }
  }

  /** Copies that were made while a command changed these addresses say nothing. */
  void afterChange(HostMemory host, ByteRanges addresses) {
    take(loan -> loan.meets(host, addresses));
  }

  /** The host may fill the memory of a command that a user event holds back. */
  void forgetUnstarted() {
    take(loan -> loan.stamp == null);
  }

  /** A call is about to tell the host that these commands have ended. */
  void awaited(Clock ended, Origin waiter, Consumer<Race> races) {
    for (Loan loan : take(loan -> loan.isCoveredBy(ended))) {
      inspect(loan, waiter, races);
    }
  }

  /** A callback is about to tell it. This alone needs no lock. */
  void calledBack(Clock ended) {
    calledBack.accumulateAndGet(ended, Clock::join);
  }

  void hostEnded(HostMemory host, Consumer<Race> races) {
    for (Loan loan : take(loan -> loan.host.equals(host))) {
      if (loan.isResult && !wasCalledBack(loan)) {
        Supplier<String> headline =
            () ->
                "the host never waited for the non-blocking %s, so on a device its data may not have arrived"
                    .formatted(loan.actor.fullName());
        races.accept(new Race(Race.Sort.NEVER_AWAITED, headline, List.of(loan.actor), null));
      }
    }
  }

  private Loan add(ReportedCommand actor, HostMemory host, ByteRanges addresses, Depth depth) {
    if (turns.size() == MOST_PLACES) {
      turns.clear();
    }
    long turn = turns.merge(actor.origin().stack(), 1L, Long::sum);
    HostBytes copy =
        depth == Depth.FULL || turn < SPOT_TURNS || turn % SPOT_TURNS == 0
            ? HostBytes.of(host, addresses, depth == Depth.FULL ? FULL_BYTES : SPOT_BYTES)
            : HostBytes.NONE;
    copiedBytes += copy.size();
    while (open.size() == MOST || copiedBytes > MOST_COPIED_BYTES) {
      copiedBytes -= open.removeFirst().copy.size();
    }
    var loan = new Loan(actor, host, addresses, copy);
    open.add(loan);
    return loan;
  }

  private boolean wasCalledBack(Loan loan) {
    return loan.isCoveredBy(Objects.requireNonNull(calledBack.get()));
  }

  private List<Loan> take(Predicate<Loan> wanted) {
    List<Loan> taken = new ArrayList<>(0);
    for (Iterator<Loan> loans = open.iterator(); loans.hasNext(); ) {
      Loan loan = loans.next();
      if (wanted.test(loan)) {
        loans.remove();
        copiedBytes -= loan.copy.size();
        taken.add(loan);
      }
    }
    return taken;
  }

  private void inspect(Loan loan, @Nullable Origin waiter, Consumer<Race> races) {
    OptionalLong changed = loan.copy.firstChange(loan.host, loan.used);
    // A callback may have come during the look.
    if (changed.isPresent() && !wasCalledBack(loan)) {
      Supplier<String> headline =
          () ->
              "the host changed or freed its memory at %s while %s could still use it: it had not waited for that command"
                  .formatted(Words.address(changed.getAsLong()), loan.actor.fullName());
      races.accept(new Race(Race.Sort.CHANGED_BY_HOST, headline, List.of(loan.actor), waiter));
    }
  }
}
