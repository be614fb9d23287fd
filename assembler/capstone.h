// Capstone's header, and how versions 4, 5 and 6 name each CPU: the first arguments of cs_open.
#pragma once

#include <capstone/capstone.h>

#define CAPSTONE_X86_64 CS_ARCH_X86, CS_MODE_64
#define CAPSTONE_ARM32(is_thumb) CS_ARCH_ARM, (is_thumb) ? CS_MODE_THUMB : CS_MODE_ARM

#if CS_API_MAJOR >= 6
#define CAPSTONE_ARM64 CS_ARCH_AARCH64, CS_MODE_LITTLE_ENDIAN
#else
#define CAPSTONE_ARM64 CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN
#endif

#if SKIPJACK_CAPSTONE_NAMES_RISCV_EXTENSIONS // Only some releases of version 6 do.
#define CAPSTONE_RISCV64 CS_ARCH_RISCV, CS_MODE_RISCV64 | CS_MODE_RISCV_C | CS_MODE_RISCV_FD
#elif CS_API_MAJOR >= 5
#define CAPSTONE_RISCV64 CS_ARCH_RISCV, CS_MODE_RISCV64 | CS_MODE_RISCVC
#else
#define CAPSTONE_RISCV64 CS_ARCH_MAX, 0 // Version 4 lacks RISC-V, and cs_open refuses this.
#endif
