/*
 * Preloaded into a process, shifts its wall clock and no other. The file named by WRONG_CLOCK holds
 * the seconds in one signed byte, which may be changed in place at any time.
 *
 * libfaketime will not do: with it, the JVM's timed waits on Arm return at once.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const volatile signed char *seconds;

__attribute__((constructor)) static void map_file(void) {
  seconds = mmap(NULL, 1, PROT_READ, MAP_SHARED, open(getenv("WRONG_CLOCK"), O_RDONLY), 0);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  int result = syscall(SYS_clock_gettime, clock, time);
  if (clock == CLOCK_REALTIME && seconds != NULL) {
    time->tv_sec += *seconds;
  }
  return result;
}
