# Builds for another CPU: ARCH=name sets up what it needs, and TOOLCHAIN=file uses what you have.

ARCH :=
TOOLCHAIN :=
SYSROOTS ?= build/sysroots

# Debian's name, the compilers' prefix, qemu's name, the CPU that it emulates, compiler flags.
# Each CPU is a modest one, so that an instruction which the target may lack fails the tests.
target.arm64   := arm64   aarch64-linux-gnu   aarch64 cortex-a53
target.armv7   := armhf   arm-linux-gnueabihf arm     cortex-a8  -marm
target.thumb2  := armhf   arm-linux-gnueabihf arm     cortex-a15 -mthumb
target.riscv64 := riscv64 riscv64-linux-gnu   riscv64 sifive-u54
target.i386    := i386    i686-linux-gnu      i386    n270
target.armv6   := armel   arm-linux-gnueabi   arm     arm1176    -march=armv6k+fp -mfloat-abi=softfp
TARGETS := $(sort $(patsubst target.%,%,$(filter target.%,$(.VARIABLES))))

ifneq ($(ARCH)$(TOOLCHAIN),)
BUILD := build/$(or $(ARCH),$(basename $(notdir $(TOOLCHAIN))))
PROGRAMS = $(BUILD)/launchers
TESTED_SHELL = $(PROGRAMS)/skipjack_dynamic
TEST_OPTIONS := --timeout 600 # Emulation is slow, and slowest at floating point.
test: TEST_OPTIONS += --skip shell/sqlite # A target's libraries do not include SQLite.
test: TEST_OPTIONS += --skip terminal/editing # Nor libedit.
test: TEST_OPTIONS += --skip api/forked_time_limit # qemu 7 fails to start a thread after fork.
endif

ifneq ($(TOOLCHAIN),)
BUILD_PACKAGES :=
OPTIONAL_PACKAGES :=
TEST_PACKAGES :=
CONFIGURE += -DCMAKE_TOOLCHAIN_FILE="$(abspath $(TOOLCHAIN))"

else ifneq ($(ARCH),)
target := $(or $(target.$(ARCH)),$(error ARCH=$(ARCH) is not one of: $(TARGETS)))
debian_name := $(word 1,$(target))
triplet := $(word 2,$(target))
sysroot := $(abspath $(SYSROOTS))/$(debian_name)

BUILD_PACKAGES := cross $(debian_name)
OPTIONAL_PACKAGES :=
TEST_PACKAGES :=
CONFIGURE += -DCMAKE_TOOLCHAIN_FILE="$(CURDIR)/cmake/DebianToolchain.cmake" \
    -DTARGET_TRIPLET=$(triplet) -DTARGET_LIBRARIES="$(sysroot)" \
    -DTARGET_QEMU=qemu-$(word 3,$(target)) -DTARGET_QEMU_CPU=$(word 4,$(target)) \
    -DTARGET_FLAGS="$(wordlist 5,$(words $(target)),$(target))"

.PHONY: sysroot
all test: sysroot
sysroot:
	@tools/install-packages $(BUILD_PACKAGES)
	@tools/make-sysroot $(debian_name) $(triplet) "$(sysroot)"
endif
