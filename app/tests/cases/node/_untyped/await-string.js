#!/usr/bin/env node
String(await'a');
