/* Runs a kernel, with or without an adapter, on a scene, and checks the picture that it draws. */
#ifndef ENGINE_PLAYER_H
#define ENGINE_PLAYER_H

#include "failure.h"
#include "kernel.h"

/* In a child: loads the kernel's library, if it has one, and fills in its function or adapter. */
bool kernel_load(Kernel *kernel, Failure *failure);

typedef struct {
    Kernel kernel;
    Scene *scene;
    void *state;
} Player;

/* False if the kernel's adapter declines the scene. */
bool player_open(Player *player, const Kernel *loaded, Scene *scene);
/* Must follow each deal. */
void player_bind(const Player *player);
void player_run(const Player *player, size_t first, size_t count);
void player_close(const Player *player);

/* The XXH3 of what the reference draws, equal on every architecture. */
uint64_t scene_reference_digest(Scene *scene);
/* Whether the player's picture has that digest. If not, finds the first pixel that differs. */
bool player_check(const Player *player, uint64_t digest, Failure *failure);

#endif
