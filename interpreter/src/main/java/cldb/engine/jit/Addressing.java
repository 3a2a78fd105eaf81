package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns pointers into addresses with one comparison.
 *
 * <p>A pointer is followed back to a root: the start of an allocation when that is known, or else a
 * pointer that is looked up once, where it is made. An access is quick when its offset from the
 * root is below a limit. The limit is zero for whatever needs a closer look, such as read-only or
 * watched memory, so a wrong guess is slow and never wrong.
 */
final class Addressing {
  private static final int MAX_TERMS = 4;

  /** The bits, with the sign, of an index that is {@linkplain #noteNarrow narrow}. */
  private static final int NARROW_BITS = 34;

  /** Terms of so many bits cannot take a pointer out of the range of offsets and back again. */
  private static final int TERM_BITS = Pointers.OFFSET_BITS - 3;

  /** A narrow index times this, and the sum of such terms, cannot overflow. */
  private static final long MAX_SCALE = 1L << 24;

  /** The arguments to whose starts some registers point. */
  final Map<Operand, Allocation> arguments = new HashMap<>();

  private final KernelCompilation compilation;
  private final Emitter code;
  private final WorkItemQueries queries;
  private final Promotion promotion;
  private final Map<Operand, Form> forms = new HashMap<>();
  private final Map<Operand, Operand> guessedRoots = new HashMap<>();
  private final Map<List<?>, Operand> lookups = new HashMap<>();

  private final Set<Operand> narrow = new HashSet<>();

  /** The pointer {@code base + sum(index * scale) + offset}, of stable operands. */
  private record Form(Operand base, List<Term> terms, long offset) {}

  private record Term(Operand index, long scale) {}

  /**
   * Where an access goes.
   *
   * @param allocation known only where the root is a constant or an argument
   */
  record Address(Operand base, long displacement, @Nullable Allocation allocation) {}

  Addressing(
      KernelCompilation compilation, Emitter code, WorkItemQueries queries, Promotion promotion) {
    this.promotion = promotion;
    this.compilation = compilation;
    this.code = code;
    this.queries = queries;
  }

  /** Notes that an invariant is the start of an argument, whose id differs between launches. */
  void noteStartOf(Register pointer, Allocation argument) {
    arguments.put(pointer, argument);
    compilation.arguments.put(pointer, argument);
  }

  /** Notes that a stable I64 is an int, an id, or the like. */
  void noteNarrow(Operand value) {
    narrow.add(value);
  }

  /** Notes that a variable probably points where a stable pointer does. */
  void guess(Register variable, Operand origin) {
    guessedRoots.put(variable, rootOf(formOf(origin).base));
  }

  /** The present value of a pointer, as a stable operand that keeps the guess. */
  Operand snapshot(Operand pointer) {
    Operand stable = code.snapshot(pointer);
    Operand guessed = guessedRoots.get(pointer);
    if (guessed != null) {
      guessedRoots.put(stable, guessed);
    }
    return stable;
  }

  Operand add(Operand pointer, Operand index, long scale) {
    if (pointer instanceof Constant base && index instanceof Constant count) {
      return Constant.of(Pointers.add(base.bits(), count.bits(), scale));
    }
    Operand base = snapshot(pointer);
    Operand count = code.snapshot(code.widen(index));
    if (index.kind() == Kind.I32) {
      noteNarrow(count);
    }
    Register sum = code.invoke(Pointers.class, "add", base, count, Constant.of(scale));
    Form form = formOf(base);
    if (scale < -MAX_SCALE || scale > MAX_SCALE) {
      guessedRoots.put(sum, rootOf(form.base));
    } else if (count instanceof Constant constant && constant.bits() == (int) constant.bits()) {
      long offset = form.offset + constant.bits() * scale;
      if (offset == (int) offset) {
        forms.put(sum, new Form(form.base, form.terms, offset));
      }
    } else {
      Form shorter = form.terms.size() < MAX_TERMS ? form : new Form(base, List.of(), 0);
      List<Term> terms = new ArrayList<>(shorter.terms);
      terms.add(new Term(count, scale));
      forms.put(sum, new Form(shorter.base, terms, shorter.offset));
    }
    return sum;
  }

  private Form formOf(Operand stable) {
    Form known = forms.get(stable);
    return known != null ? known : new Form(stable, List.of(), 0);
  }

  private Operand rootOf(Operand base) {
    if (base instanceof Constant constant) {
      return Constant.of(Pointers.start(Pointers.id(constant.bits())));
    }
    return guessedRoots.getOrDefault(base, base);
  }

  /** Tests an access. After a fault the address is that of some zeros. */
  Address locate(Operand pointer, CodePlace.Access access, CodePlace place) {
    Form form = formOf(snapshot(pointer));
    Operand root = rootOf(form.base);
    Allocation allocation =
        root instanceof Constant constant
            ? compilation.variable(constant.bits())
            : arguments.get(root);
    Operand distance =
        root.equals(form.base) ? Constant.of(0L) : code.compute(Opcode.SUB_I64, form.base, root);
    Operand offset = code.sum(distance, Constant.of(form.offset + access.offset()));
    boolean aligned = offset instanceof Constant known && known.bits() % access.alignment() == 0;
    for (Term term : form.terms) {
      offset = code.sum(offset, code.product(term.index, term.scale));
      aligned &= term.scale % access.alignment() == 0;
    }
    Operand tested = poisoned(offset, form, aligned ? 1 : access.alignment());
    Operand limit = limit(root, allocation, access);
    Operand base = base(root, allocation);
    if (tested instanceof Constant at
        && limit instanceof Constant end
        && Long.compareUnsigned(at.bits(), end.bits()) < 0) {
      return new Address(base, at.bits(), allocation);
    }
    CodePlace.Access whole =
        new CodePlace.Access(
            form.offset + access.offset(), access.size(), access.alignment(), access.isWrite());
    List<Operand> test = List.of(tested, limit, base, offset);
    return new Address(testAsItRuns(test, form, allocation, whole, place), 0, allocation);
  }

  /** The test is the first operands of an {@link Action.Locate}. */
  private Register testAsItRuns(
      List<Operand> test,
      Form form,
      @Nullable Allocation allocation,
      CodePlace.Access access,
      CodePlace place) {
    List<Operand> operands = new ArrayList<>(test);
    boolean journals = compilation.journals() && isInBuffer(allocation) && access.isWrite();
    int slot = allocation == null ? 0 : allocation.slot();
    if (journals) {

      operands.add(code.invariant(Kind.I64, List.of("pages", slot), g -> g.pageStates(slot)));
      operands.add(code.invariant(Kind.I64, List.of("inRoot", slot), g -> g.offsetInRoot(slot)));
    }
    operands.add(form.base);
    List<Long> scales = new ArrayList<>();
    for (Term term : form.terms) {
      operands.add(term.index);
      scales.add(term.scale);
    }
    Register address = code.stable(Kind.I64);
    int number = compilation.number(place.with(access));
    code.add(new Op(new Action.Locate(number, access, slot, journals, scales), address, operands));
    if (allocation != null && compilation.tracks(slot)) {
      code.add(Op.of(new Action.Touch(access), null, address));
    }
    return address;
  }

  /** The offset, or a negative number if it is misaligned or may have overflowed. */
  private Operand poisoned(Operand offset, Form form, int alignment) {
    Operand wrong = Constant.of(0L);
    if (alignment > 1) {
      wrong = code.compute(Opcode.AND_I64, offset, Constant.of(alignment - 1L));
    }
    // One large term needs no test, since it takes a second one to come back.
    boolean hasLargeTerm = false;
    for (Term term : form.terms) {
      int bits = TERM_BITS - (Long.SIZE - Long.numberOfLeadingZeros(Math.abs(term.scale)));
      boolean isLarge = bits < NARROW_BITS;
      if (!narrow.contains(term.index) || (isLarge && hasLargeTerm)) {
        Operand biased = code.sum(term.index, Constant.of(1L << (bits - 1)));
        wrong = code.sum(wrong, code.compute(Opcode.USHR_I64, biased, Constant.of(bits)));
      } else {
        hasLargeTerm |= isLarge;
      }
    }
    return wrong instanceof Constant constant && constant.bits() == 0
        ? offset
        : code.compute(Opcode.OR_I64, offset, code.compute(Opcode.NEG_I64, wrong));
  }

  private static boolean isInBuffer(@Nullable Allocation allocation) {
    return allocation != null && allocation.buffer() != null;
  }

  /** A kernel's own private or local variable, whose size is the same in every launch. */
  private static boolean isFixed(@Nullable Allocation allocation) {
    return allocation != null && allocation.buffer() == null && !allocation.isArgument();
  }

  private Operand limit(Operand root, @Nullable Allocation allocation, CodePlace.Access access) {
    long size = access.size();
    boolean isWrite = access.isWrite();
    if (allocation == null && root instanceof Register pointer) {
      return lookUp(
          pointer,
          List.of(root, size, access.alignment(), isWrite),
          GroupMethod.LIMIT,
          Constant.of(size),
          Constant.of(access.alignment()),
          Constant.of(isWrite ? 1 : 0));
    }
    if (allocation == null) {
      return Constant.of(0L);
    }
    if (isFixed(allocation)) {
      return Constant.of(Math.max(0, allocation.size() - size + 1));
    }
    int slot = allocation.slot();
    return code.invariant(
        Kind.I64, List.of("limit", slot, size, isWrite), g -> g.rootLimit(slot, size, isWrite));
  }

  private Operand base(Operand root, @Nullable Allocation allocation) {
    if (allocation == null && root instanceof Register pointer) {
      return lookUp(pointer, List.of(root), GroupMethod.ADDRESS_OF);
    }
    return allocation == null ? Constant.of(0L) : start(allocation);
  }

  /** The address at which an allocation begins. */
  Operand start(Allocation allocation) {
    int slot = allocation.slot();
    // Asked before any work-item runs, this gives the first private block.
    Operand first = code.invariant(Kind.I64, List.of("base", slot), g -> g.startOf(slot));
    boolean isPrivate = allocation.buffer() == null && allocation.space() != AddressSpace.LOCAL;
    if (!isPrivate) {
      compilation.starts.put(first, allocation);
      return first;
    }
    long stride = compilation.privateStride();
    Operand own = stride == 0 ? first : code.sum(first, code.product(queries.linearId(), stride));
    promotion.noteStartOf(own, allocation.id());
    compilation.starts.put(own, allocation);
    return own;
  }

  private Operand lookUp(Register root, List<?> key, GroupMethod method, Operand... details) {
    List<Operand> operands = new ArrayList<>(List.of(details));
    operands.addFirst(root);
    Operand[] all = operands.toArray(new Operand[0]);
    if (code.unit.inputs.containsKey(root)) {
      return code.ask(method, Kind.I64, all);
    }
    if (!lookups.containsKey(key)) {
      code.behind(root, () -> lookups.put(key, code.ask(method, Kind.I64, all)));
    }
    return Objects.requireNonNull(lookups.get(key));
  }
}
