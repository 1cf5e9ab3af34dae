say('leaf runs');
