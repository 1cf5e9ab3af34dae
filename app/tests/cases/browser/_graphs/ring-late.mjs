await 0;
await 0;
throw new Error('late');
