await 0;
console.log('slow');
