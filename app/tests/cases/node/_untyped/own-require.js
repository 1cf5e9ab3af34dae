const require = 1;
