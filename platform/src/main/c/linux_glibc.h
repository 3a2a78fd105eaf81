// Lets a driver that was built with a new glibc load with 2.17. These functions have newer versions
// only because they moved from libpthread and libdl into libc, so they are asked for with none.
#ifndef CLDB_LINUX_GLIBC_H
#define CLDB_LINUX_GLIBC_H

#define _GNU_SOURCE
#define ANY_VERSION(name) __asm__(".symver " #name "," #name "@");

ANY_VERSION(dlerror)
ANY_VERSION(dlsym)
ANY_VERSION(pthread_create)
ANY_VERSION(pthread_detach)
ANY_VERSION(pthread_getspecific)
ANY_VERSION(pthread_key_create)
ANY_VERSION(pthread_setname_np)
ANY_VERSION(pthread_setspecific)
ANY_VERSION(pthread_sigmask)

#endif
