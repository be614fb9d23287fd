// $262.tiers, through which tests check that their code reached the tier that they are about.
#pragma once

#include <skipjack/skipjack.h>

JSObjectRef tier_host_create(JSContextRef context);
