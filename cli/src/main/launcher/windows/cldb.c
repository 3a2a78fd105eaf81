// bin/cldb.exe, which does on Windows what the scripts cldb and jvm.sh do elsewhere. It runs the JVM
// in its own process, because java.exe would expand wildcards in a host's arguments, and lose the
// characters that its code page lacks.
#include "launcher.h"

#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 256, CANNOT_START = 2 };

static JavaVMOption options[MAX_OPTIONS];
static int option_count;

static _Noreturn void fail(const char *what, const wchar_t *path) {
  fprintf(stderr, "cldb: error: %s %ls\n", what, path);
  exit(CANNOT_START);
}

wchar_t *join(const wchar_t *first, const wchar_t *second) {
  return wcscat(wcscpy(malloc((wcslen(first) + wcslen(second) + 1) * sizeof *first), first), second);
}

// The JVM reads the process's code page, which the manifest makes UTF-8.
static char *narrow(const wchar_t *text) {
  int size = WideCharToMultiByte(CP_ACP, 0, text, -1, NULL, 0, NULL, NULL);
  char *bytes = malloc(size);
  WideCharToMultiByte(CP_ACP, 0, text, -1, bytes, size, NULL, NULL);
  return bytes;
}

static void add_option(char *option) {
  if (option_count < MAX_OPTIONS) options[option_count++].optionString = option;
}

static void add_options_of_file(const wchar_t *path) {
  FILE *file = _wfopen(path, L"r");
  if (!file) fail("cannot read", path);
  for (char line[1024]; fgets(line, sizeof line, file);) {
    if (line[0] == '-') add_option(_strdup(strtok(line, "\r\n")));
  }
  fclose(file);
}

// cldb prints UTF-8, but a console shows the characters of its own code page.
static void add_encoding(const char *stream, DWORD handle) {
  DWORD mode;
  if (!GetConsoleMode(GetStdHandle(handle), &mode) || GetConsoleOutputCP() == CP_UTF8) return;
  char option[64];
  sprintf(option, "-Dcldb.%s.encoding=cp%u", stream, GetConsoleOutputCP());
  add_option(_strdup(option));
}

// Hosts have no manifest like this program's, and name files in the system's code page.
static void add_hosts_encoding(void) {
  char option[64] = "-Dcldb.host.encoding=cp";
  GetLocaleInfoA(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE, strchr(option, 0), 16);
  add_option(_strdup(option));
}

// What is meant for a Java host is kept for it, as cldb.platform.system.UsersEnvironment describes.
static void set_aside(const wchar_t *name) {
  const wchar_t *value = _wgetenv(name);
  if (!value) return;
  SetEnvironmentVariableW(join(L"CLDB_WAS_", name), join(L"=", value));
  SetEnvironmentVariableW(name, NULL);
  HMODULE runtime = GetModuleHandleW(L"ucrtbase.dll"); // the JVM's, which may have a copy already
  int (*put)(const wchar_t *, const wchar_t *) = runtime ? (void *)GetProcAddress(runtime, "_wputenv_s") : NULL;
  if (put) put(name, L"");
}

static JNIEnv *start_java(const wchar_t *home) {
  // These lie beside java.exe, where the JVM's libraries would not find them from here.
  const wchar_t *bin = join(home, L"\\runtime\\bin\\"), *path = join(bin, L"server\\jvm.dll");
  const wchar_t *const runtimes[] = {L"vcruntime140.dll", L"vcruntime140_1.dll", L"msvcp140.dll"};
  for (size_t i = 0; i < ARRAYSIZE(runtimes); i++) LoadLibraryW(join(bin, runtimes[i]));
  HMODULE library = LoadLibraryW(path);
  jint (*create)(JavaVM **, JNIEnv **, JavaVMInitArgs *) =
      library ? (void *)GetProcAddress(library, "JNI_CreateJavaVM") : NULL;
  JavaVMInitArgs settings = {.version = JNI_VERSION_21, .nOptions = option_count, .options = options};
  JavaVM *machine;
  JNIEnv *java = NULL;
  if (!create || create(&machine, &java, &settings) != JNI_OK) fail("cannot start the Java runtime", path);
  return java;
}

// A main class of cldb's ends the process.
static void run_main(JNIEnv *java, const char *name, int count, wchar_t **words) {
  jclass main_class = (*java)->FindClass(java, name);
  jmethodID method = main_class ? (*java)->GetStaticMethodID(java, main_class, "main", "([Ljava/lang/String;)V") : NULL;
  if (!method) return;
  jobjectArray arguments = (*java)->NewObjectArray(java, count, (*java)->FindClass(java, "java/lang/String"), NULL);
  for (int i = 0; i < count; i++) {
    (*java)->SetObjectArrayElement(java, arguments, i, (*java)->NewString(java, words[i], wcslen(words[i])));
  }
  (*java)->CallStaticVoidMethod(java, main_class, method, arguments);
}

// The cache is made in this program too, as java.exe would spell the jar's name in another code page.
static int do_cache_step(const struct installation *here, const wchar_t *step) {
  add_option(narrow(join(L"-XX:AOTConfiguration=", cache_file(here, L".record"))));
  if (wcscmp(step, RECORD_RUN) == 0) {
    add_option("-XX:AOTMode=record");
    // No profiles, as in jvm.sh. Java 24 records none, and does not know the option.
    add_option("-XX:+IgnoreUnrecognizedVMOptions");
    add_option("-XX:+UnlockDiagnosticVMOptions");
    add_option("-XX:-AOTRecordTraining");
    run_main(start_java(here->home), "cldb/cli/training/Training", 0, NULL);
    return 1;
  }
  add_option("-XX:AOTMode=create");
  add_option(narrow(join(L"-XX:AOTCache=", cache_file(here, L".draft"))));
  start_java(here->home);
  return 0;
}

int wmain(int count, wchar_t **words) {
  static wchar_t self[32768];
  GetModuleFileNameW(NULL, self, ARRAYSIZE(self));
  wchar_t *home = join(self, L"");
  for (int level = 0; level < 2 && wcsrchr(home, L'\\'); level++) *wcsrchr(home, L'\\') = 0;
  const struct installation here = {self, home, join(home, L"\\lib\\cldb.jar"), join(home, L"\\lib\\jvm.options")};
  const wchar_t *command = count > 1 ? words[1] : L"";
  if (wcscmp(command, MAKE_CACHE) == 0) return make_cache(&here);

  const wchar_t *const hosts_options[] = {HOSTS_JAVA_OPTIONS};
  for (size_t i = 0; i < ARRAYSIZE(hosts_options); i++) set_aside(hosts_options[i]);
  add_options_of_file(here.options);
  add_option(narrow(join(L"-Djava.class.path=", here.jar)));
  if (wcscmp(command, RECORD_RUN) == 0 || wcscmp(command, WRITE_CACHE) == 0) return do_cache_step(&here, command);

  add_hosts_encoding();
  add_encoding("stdout", STD_OUTPUT_HANDLE);
  add_encoding("stderr", STD_ERROR_HANDLE);
  const wchar_t *cache = find_cache(&here), *users_options = _wgetenv(L"CLDB_JAVA_OPTIONS");
  if (cache) add_option(narrow(join(L"-XX:AOTCache=", cache)));
  for (char *word = strtok(narrow(users_options ? users_options : L""), " "); word; word = strtok(NULL, " ")) {
    add_option(word);
  }
  // These run no kernel, and are over before the optimising compiler could pay for itself.
  if (wcscmp(command, L"check") == 0 || wcscmp(command, L"init") == 0) add_option("-XX:TieredStopAtLevel=1");
  run_main(start_java(home), "cldb/cli/Main", count - 1, words + 1);
  fail("cannot run", here.jar);
}
