package dev.weir.internal.cdi;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A class with all that it extends and implements, nearest first, classes before interfaces. */
public final class Hierarchy {
  private final List<Class<?>> types = new ArrayList<>();
  private final Map<Type, Type> typeArguments = new HashMap<>();

  public Hierarchy(Class<?> type) {
    for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
      types.add(c);
    }
    for (int i = 0; i < types.size(); i++) {
      Class<?> c = types.get(i);
      Stream.of(c.getInterfaces()).filter(face -> !types.contains(face)).forEach(types::add);
      Stream.concat(
              Stream.ofNullable(c.getGenericSuperclass()), Stream.of(c.getGenericInterfaces()))
          .forEach(this::noteTypeArguments);
    }
    // A container's proxy declares nothing of its own.
    types.removeIf(Class::isSynthetic);
  }

  public List<Class<?>> types() {
    return types;
  }

  /** Every method as written, overridden ones included. */
  public Stream<Method> methods() {
    return types.stream()
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> !method.isSynthetic());
  }

  /** The method, those that override it and those that it overrides, nearest first. */
  public List<Method> versionsOf(Method method) {
    if (!overridable(method)) {
      return List.of(method);
    }
    return methods().filter(other -> overridable(other) && sameSignature(method, other)).toList();
  }

  private static boolean overridable(Method method) {
    return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
  }

  private boolean sameSignature(Method one, Method other) {
    return one.getName().equals(other.getName())
        && (Arrays.equals(one.getParameterTypes(), other.getParameterTypes())
            || parameters(one).equals(parameters(other)));
  }

  private List<Class<?>> parameters(Method method) {
    return Stream.of(method.getGenericParameterTypes()).<Class<?>>map(this::erase).toList();
  }

  private Class<?> erase(Type type) {
    if (type instanceof TypeVariable<?> variable) {
      return erase(typeArguments.getOrDefault(variable, variable.getBounds()[0]));
    }
    if (type instanceof GenericArrayType array) {
      return erase(array.getGenericComponentType()).arrayType();
    }
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  private void noteTypeArguments(Type supertype) {
    if (supertype instanceof ParameterizedType generic) {
      Type[] variables = ((Class<?>) generic.getRawType()).getTypeParameters();
      for (int i = 0; i < variables.length; i++) {
        typeArguments.put(variables[i], generic.getActualTypeArguments()[i]);
      }
    }
  }
}
