#ifndef CLDB_LAUNCHER_H
#define CLDB_LAUNCHER_H

#include <windows.h>

// The launcher starts itself with these: to make the cache, and for each of the two steps of that.
#define MAKE_CACHE L"--make-aot-cache"
#define RECORD_RUN L"--record-aot-run"
#define WRITE_CACHE L"--write-aot-cache"

#define HOSTS_JAVA_OPTIONS L"JAVA_TOOL_OPTIONS", L"JDK_JAVA_OPTIONS", L"_JAVA_OPTIONS"

struct installation {
  const wchar_t *launcher, *home, *jar, *options;
};

// cldb.c. The result is never freed.
wchar_t *join(const wchar_t *first, const wchar_t *second);

// cache.c
const wchar_t *find_cache(const struct installation *here);
const wchar_t *cache_file(const struct installation *here, const wchar_t *extension);
int make_cache(const struct installation *here);

#endif
