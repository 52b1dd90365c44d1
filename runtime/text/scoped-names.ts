/**
 * An entity in an instance of a prefab has the full name `INSTANCE/NAME`. A scope is the prefix that the full names in
 * one instance share, such as `left/` or `left/foot/`. The scene's scope is the empty string.
 */

/** The scope that contains the entity with this full name. */
export const scopeOf = (fullName: string): string => fullName.slice(0, fullName.lastIndexOf("/") + 1);

/** A scope and the scopes that enclose it, innermost first. The last is the scene's. */
export function enclosingScopes(scope: string): string[] {
  const scopes = [scope];
  for (let inner = scope; inner; scopes.push(inner)) inner = scopeOf(inner.slice(0, -1));
  return scopes;
}

/**
 * The full name that `name` stands for in a scope: the innermost one for which `exists` is true, or undefined. A name
 * that begins with `/` is looked up in the scene's scope only.
 */
export function resolveName(name: string, scope: string, exists: (fullName: string) => unknown): string | undefined {
  const candidates = name.startsWith("/") ? [name.slice(1)] : enclosingScopes(scope).map((each) => each + name);
  return candidates.find(exists);
}

/**
 * The pattern for full names that `pattern` stands for in a scope: the innermost one for which `matchesAny` is true, or
 * else the scene's. The pattern `*` stands for every name in any scope.
 */
export function resolvePattern(pattern: string, scope: string, matchesAny: (fullPattern: string) => boolean): string {
  if (pattern.startsWith("/")) return pattern.slice(1);
  if (pattern === "*") return pattern;
  return (enclosingScopes(scope).find((each) => each !== "" && matchesAny(each + pattern)) ?? "") + pattern;
}

/** The shortest way to write each full name in a scope. The list is for suggestions, so it ignores hidden names. */
export function namesSeenFrom(scope: string, fullNames: Iterable<string>): string[] {
  const scopes = enclosingScopes(scope);
  const shortened = Array.from(fullNames, (name) => name.slice(scopes.find((each) => name.startsWith(each))?.length));
  return [...new Set(shortened)];
}
