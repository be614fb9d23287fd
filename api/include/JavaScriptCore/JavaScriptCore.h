/* The name that programs from Apple's systems include. There is no Core Foundation here. */
#include <JavaScriptCore/JavaScript.h>
