import "../difficulty";
import "../patch";
import "../open";
import "../typing";
import "../play";
import "../screenshot";
import "../sharing";
