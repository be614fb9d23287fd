// The silent `console` that scripts written for JavaScriptCore count on finding.
#pragma once

#include "runtime/realm.h"

// The object is made when a script first touches it. Never fails.
void console_install(Vm *vm, Realm *realm);
