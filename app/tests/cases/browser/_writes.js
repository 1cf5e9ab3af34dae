list('loaded');
document.write('<p id=its-own></p>');
list('loaded, after writing');
