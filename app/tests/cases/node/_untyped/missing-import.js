const module = 1;
import "./none.js";
