package cldb.frontend.builtin;

import cldb.frontend.types.Type;
import java.util.List;

/**
 * One signature of a built-in function. The checker picks among them as clang does, and converts
 * each argument to its parameter's type. Beyond C's conversions:
 *
 * <ul>
 *   <li>a pointer parameter in the generic space takes a private, local or global pointer in every
 *       language version, and a constant one too when it points to const;
 *   <li>a read-only or write-only image parameter also takes a read-write image;
 *   <li>{@code memory_order}, {@code memory_scope} and {@code cl_mem_fence_flags} are {@code uint}.
 * </ul>
 *
 * @param variadic whether more arguments may follow; small integers among them become {@code int},
 *     {@code float} and {@code half} become {@code double}, and vectors stay as they are
 * @param implementation the library's own handle, which the front end only carries
 */
public record BuiltinOverload(
    String name, Type result, List<Type> parameters, boolean variadic, Object implementation) {}
