// await this
String(1;
