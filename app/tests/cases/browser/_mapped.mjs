export { default } from "text";
