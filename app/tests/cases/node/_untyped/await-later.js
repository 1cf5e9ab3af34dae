String(await 1);
