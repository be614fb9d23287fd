// $262.agent: scripts on other threads, which share memory with this one.
#pragma once

#include <skipjack/skipjack.h>

typedef struct AgentCluster AgentCluster;

JSObjectRef agent_host_create(JSContextRef context);
