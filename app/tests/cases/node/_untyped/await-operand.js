const y = 1 ? await 1 : 2;
