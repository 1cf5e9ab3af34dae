/* The native behind the URL class of js/url.js. */
#pragma once

#include "engine/vm/vm.h"

void url_define_natives(Vm *vm);
