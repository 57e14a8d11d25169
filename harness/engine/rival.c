#include "rival.h"

#include "abi.h"
#include "plan.h"
#include "rig.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

/* A kernel that guards its scratch with a lock is correct, and the interrupted call holds it.
 * So a turn is waited for only this long, and after a few misses hardly at all. */
enum { TURN_NANOSECONDS = 2000000, PATIENT_MISSES = 3, WAITS_PER_CALL = 4 };

static struct {
    const Kernel *kernel;
    Rig rig;
    pthread_t thread;
    sem_t wanted, begun, taken;
    atomic_bool stopping;
    bool without_pause, blocked;
    int misses, waits;
} rival;

/* A kernel's run-time library may send signals of its own. */
static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *make_calls(void *unused) {
    (void)unused;
    sem_post(&rival.taken);
    for (;;) {
        if (!rival.without_pause)
            await(&rival.wanted);
        if (rival.stopping)
            return NULL;
        /* An operation may hold state in its targets that is only valid for one call. */
        rig_load(&rival.rig);
        if (!rival.without_pause)
            sem_post(&rival.begun);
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
    rival.waits = 0;
    sem_init(&rival.wanted, 0, 0);
    sem_init(&rival.begun, 0, 0);
    sem_init(&rival.taken, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, KERNEL_STACK_BYTES);
    if ((errno = pthread_create(&rival.thread, &attributes, make_calls, NULL)))
        give_up("starting a thread");
    pthread_attr_destroy(&attributes);
    await(&rival.taken);
}

void rival_take_turn(Stop unused) {
    (void)unused;
    /* A blocked turn may have been let in since, by a lock that was released too soon. */
    if (rival.blocked && ++rival.waits >= WAITS_PER_CALL)
        return;
    if (!rival.blocked) {
        /* The wait for a core, which may be long on a busy machine, is not timed. */
        sem_post(&rival.wanted);
        await(&rival.begun);
    }
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += TURN_NANOSECONDS / (rival.misses < PATIENT_MISSES ? 1 : 20);
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    rival.blocked = sem_timedwait(&rival.taken, &deadline) != 0;
    rival.misses = rival.blocked ? rival.misses + 1 : rival.misses - (rival.misses > 0);
}

void rival_stop(void) {
    rival.stopping = true;
    sem_post(&rival.wanted);
    pthread_join(rival.thread, NULL);
    sem_destroy(&rival.wanted);
    sem_destroy(&rival.begun);
    sem_destroy(&rival.taken);
}
