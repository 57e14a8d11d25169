#include "rival.h"

#include "plan.h"
#include "rig.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

/* A kernel that guards its scratch with a lock is correct, and the interrupted call holds it.
 * So a turn is waited for only this long, and after a few misses hardly at all. */
enum { TURN_NANOSECONDS = 20000000, PATIENT_MISSES = 3 };

static struct {
    const Kernel *kernel;
    Rig rig;
    pthread_t thread;
    sem_t wanted, taken;
    atomic_bool stopping;
    bool without_pause, blocked;
    int misses;
} rival;

static void *make_calls(void *unused) {
    (void)unused;
    sem_post(&rival.taken);
    for (;;) {
        if (!rival.without_pause)
            sem_wait(&rival.wanted);
        if (rival.stopping)
            return NULL;
        /* An operation may hold state in its targets that is only valid for one call. */
        rig_load(&rival.rig);
        rig_call(&rival.rig, rival.kernel, rival.kernel->function);
        if (!rival.without_pause)
            sem_post(&rival.taken);
    }
}

void rival_start(const Kernel *kernel, const Case *beside, bool without_pause) {
    const Case test = plan_rival(kernel->operation, beside);
    if (!rig_arrange(&rival.rig, kernel->operation, &test))
        give_up("mapping a buffer");
    rival.kernel = kernel;
    rival.without_pause = without_pause;
    rival.stopping = rival.blocked = false;
    sem_init(&rival.wanted, 0, 0);
    sem_init(&rival.taken, 0, 0);
    if ((errno = pthread_create(&rival.thread, NULL, make_calls, NULL)))
        give_up("starting a thread");
    sem_wait(&rival.taken);
}

void rival_take_turn(void) {
    if (rival.blocked)
        return;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += TURN_NANOSECONDS / (rival.misses < PATIENT_MISSES ? 1 : 100);
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    sem_post(&rival.wanted);
    rival.blocked = sem_timedwait(&rival.taken, &deadline) != 0;
    rival.misses = rival.blocked ? rival.misses + 1 : rival.misses - (rival.misses > 0);
}

void rival_stop(void) {
    rival.stopping = true;
    sem_post(&rival.wanted);
    pthread_join(rival.thread, NULL);
    sem_destroy(&rival.wanted);
    sem_destroy(&rival.taken);
}
