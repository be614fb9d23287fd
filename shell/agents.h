// $262.agent: scripts on other threads, which share memory with this one.
#pragma once

#include "runtime/objects/object.h"

// What a shell and all the agents that it starts have in common.
typedef struct AgentCluster AgentCluster;

Object *agent_host_create(Vm *vm);
